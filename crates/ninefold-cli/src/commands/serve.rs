//! `ninefold serve`.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
};

use clap::Args;

use crate::{
    exit::{Exit, Failure},
    output::Output,
    serve, terminal,
};

const EXAMPLES: &str = "\
Examples:
  ninefold serve --open
  ninefold serve --port 8200

The browser keeps saved games by address, so stay with one port.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8199)]
    port: u16,
    /// Open the app in the browser
    #[arg(long)]
    open: bool,
}

impl Serve {
    pub fn run(self) -> Result<Exit, Failure> {
        let failure = |error: io::Error| {
            let fix = match error.kind() {
                io::ErrorKind::AddrInUse => {
                    "; if ninefold is not running there already, choose another --port"
                }
                _ => "",
            };
            Failure::at(format!("port {}", self.port), format!("{error}{fix}"))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(failure)?;
        let url = format!("http://{}/", listener.local_addr().map_err(failure)?);
        Output::Standard.write(format!("{url}\n").as_bytes())?;
        if self.open
            && let Err(error) = open::that_detached(&url)
        {
            terminal::error(&format!("the browser did not start: {error}; open {url} yourself"));
        }
        serve::until_interrupted(listener).map_err(failure)?;
        Ok(Exit::Interrupted)
    }
}
