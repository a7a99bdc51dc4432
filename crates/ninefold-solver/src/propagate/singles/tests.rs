use super::{Kernel, Singles};
use crate::{
    limits::Limits,
    propagate::{compile::compile, meter::Meter, store::Store},
    random_models::Maker,
};

#[test]
fn each_kernel_reaches_the_fixpoint_of_the_portable_one() {
    let limits = Limits::new();
    let watch = limits.start();
    let (mut narrowed, mut failed) = (0, 0);
    for seed in 0..400 {
        let (height, width) = [(2, 3), (2, 4), (3, 3), (2, 5)][seed as usize % 4];
        let cells = usize::from(height * width).pow(2);
        let mut maker = Maker::jigsaw(seed, height, width, 4);
        if seed % 3 == 0 {
            maker.add_cages(5);
        }
        maker.add_givens(cells * 3 / 10);
        for _ in 0..seed % 7 * 8 {
            let (cell, digit) = (maker.below(cells), maker.below((height * width).into()));
            if maker.model.domains[cell].len() > 1 {
                maker.model.domains[cell].0 &= !(1 << digit);
            }
        }
        let network = compile(&maker.model, &mut Meter::new(&watch, u64::MAX)).unwrap();
        let groups = Vec::from_iter(network.groups.iter());
        let with =
            |kernel: &dyn Fn(&[&[u16]]) -> Kernel| Singles::with_kernel(&groups, 0, &network.allowed, kernel);
        let settle = |singles: &Singles| {
            let mut store = Store::new(cells, network.digits);
            store.load(maker.model.domains.iter().map(|domain| domain.0), |_| Ok(())).unwrap();
            singles.propagate(&mut store, singles.all_groups()).ok().map(|()| store.domains().to_vec())
        };
        let Some(expected) = with(&Kernel::portable).as_ref().map(settle) else { continue };
        assert_eq!(settle(network.singles.as_deref().unwrap()), expected, "seed {seed}");
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = fearless_simd::Level::new().as_avx2() {
            let kernel = |groups: &[&[u16]]| Kernel::Avx2(Box::new(super::lanes::Lanes::new(simd, groups)));
            assert_eq!(settle(&with(&kernel).unwrap()), expected, "seed {seed}");
        }
        *if expected.is_some() { &mut narrowed } else { &mut failed } += 1;
    }
    assert!(narrowed > 100 && failed > 30, "{narrowed}, {failed}");
}
