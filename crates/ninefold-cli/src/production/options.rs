//! The flags that `generate` and `daily` share.

use clap::Args;
use ninefold::{Band, Request, Variant};

use crate::options::CommonOptions;

#[derive(Args)]
pub(crate) struct RequestOptions {
    #[arg(long = "variant", value_name = "A,B,…", value_delimiter = ',', help = variants_help())]
    variants: Vec<Variant>,
    /// The number of digits: 4, 6, 8, 9, 12, 16 or 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// very-easy, easy, medium, hard, very-hard or extreme; on the plain 9×9, extreme has exactly 17 givens
    #[arg(long, value_name = "LEVEL")]
    level: Option<Band>,
    /// Leave the solution out of what is written
    #[arg(long, display_order = 99)]
    pub(super) no_solution: bool,
    #[command(flatten)]
    pub(super) common: CommonOptions,
}

impl RequestOptions {
    pub fn added_to(&self, request: Request) -> Request {
        let request = self.variants.iter().copied().fold(request, Request::variant);
        let request = self.size.into_iter().fold(request, Request::size);
        self.level.into_iter().fold(request, Request::level)
    }
}

fn variants_help() -> String {
    format!("One or a mix of {}", Variant::all().map(Variant::name).collect::<Vec<_>>().join(", "))
}
