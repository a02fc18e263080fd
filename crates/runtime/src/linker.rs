//! Binds a game's functions to a unit's imports, by name and once.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use trigc_bytecode as stored;
use trigc_vm::{Literals, Site, State, Vm};

use crate::context::{Binding, Linked, binding, give};
use crate::wire::{Spec, Wire};
use crate::{
    Call, Context, FaultKind, Game, Import, Interface, LentCall, Port, PortKind, Unit, Value,
    support,
};

type Observer<H> = Rc<dyn Fn(&mut H, Call<'_>)>;
type Resolver<H> = Box<dyn Fn(Port<'_>) -> Option<Binding<H>>>;

/// The functions that a game of type `H` offers to the scripts of one dialect.
///
/// It needs only those that a unit imports, and can start any number of games.
pub struct Linker<H> {
    interface: Interface,
    pub(crate) functions: Functions<H>,
    resolvers: Vec<Resolver<H>>,
    observer: Option<Observer<H>>,
}

/// Typed functions by name.
pub(crate) struct Functions<H>(Vec<(Spec, Binder<H>)>);

/// Gives each game a binding of its own, which is quicker to call than a shared one.
type Binder<H> = Box<dyn Fn() -> Binding<H>>;

impl<H> Default for Functions<H> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<H: 'static> Functions<H> {
    /// An error is a fault in the script that made the call.
    pub(crate) fn define<I: Import>(
        &mut self,
        function: impl Fn(&mut Context<'_, H>, I) -> Result<I::Output, FaultKind> + 'static,
    ) {
        self.define_in_place::<I>(move |cx, site| {
            let args = I::take(&mut site.arguments());
            function(cx, args)?.put(site);
            Ok(())
        });
    }

    /// For a function that reads its arguments where they are, and so copies no text.
    pub(crate) fn define_in_place<I: Import>(
        &mut self,
        function: impl Fn(&mut Context<'_, H>, &mut Site<'_>) -> Result<(), FaultKind> + 'static,
    ) {
        let shared = Rc::new(function);
        let binder = move || {
            let function = shared.clone();
            binding(move |cx, site| function(cx, site))
        };
        self.insert(I::SPEC, Box::new(binder));
    }

    #[inline(never)]
    fn insert(&mut self, spec: Spec, binder: Binder<H>) {
        self.0.push((spec, binder));
    }

    /// The last with this name.
    fn get(&self, name: &[u8]) -> Option<&(Spec, Binder<H>)> {
        self.0.iter().rfind(|it| it.0.name.as_bytes() == name)
    }
}

impl<H: 'static> Linker<H> {
    /// Takes the `INTERFACE` of a module in [`hosts`](crate::hosts).
    pub fn new(interface: Interface) -> Self {
        Self { interface, functions: Functions::default(), resolvers: Vec::new(), observer: None }
    }

    /// Provides the import whose arguments the function takes.
    pub fn define<I: Import>(
        &mut self,
        function: impl Fn(&mut Context<'_, H>, I) -> I::Output + 'static,
    ) -> &mut Self {
        self.functions.define(move |cx, args| Ok(function(cx, args)));
        self
    }

    /// Offers `resolve` each import that is not otherwise defined, once, when a game starts.
    ///
    /// A function that it gives takes the arguments as values. It returns a value of the import's
    /// result type, or `None` for zero or unset; any other is a fault in the script.
    pub fn define_with<F>(&mut self, resolve: impl Fn(Port<'_>) -> Option<F> + 'static) -> &mut Self
    where
        F: Fn(&mut Context<'_, H>, &[Value]) -> Option<Value> + 'static,
    {
        self.resolvers.push(Box::new(move |port| {
            let function = resolve(port)?;
            let params: Vec<_> = port.params().map(|param| param.ty).collect();
            let result = port.result();
            Some(binding(move |cx, site| {
                let value = cx.with_arguments(site, &params, |cx, args| function(cx, args));
                give(site, value, result)
            }))
        }));
        self
    }

    /// As [`define_with`](Self::define_with), for a binding to another language. Its functions get
    /// their arguments as the script holds them, with nothing copied.
    pub fn define_lending<F>(
        &mut self,
        resolve: impl Fn(Port<'_>) -> Option<F> + 'static,
    ) -> &mut Self
    where
        F: Fn(&mut Context<'_, H>, &mut LentCall<'_, '_>) + 'static,
    {
        self.resolvers.push(Box::new(move |port| {
            let (function, result) = (resolve(port)?, port.result());
            Some(binding(move |cx, site| {
                function(cx, &mut LentCall { site, result });
                Ok(())
            }))
        }));
        self
    }

    /// Lets every import that gives no result, and is not otherwise defined, do nothing.
    pub fn ignore_other_actions(&mut self) -> &mut Self {
        self.ignore_others(|port| port.result().is_none())
    }

    /// Lets every import that has a result, and is not otherwise defined, give zero or unset.
    pub fn ignore_other_queries(&mut self) -> &mut Self {
        self.ignore_others(|port| port.result().is_some())
    }

    fn ignore_others(&mut self, is_meant: fn(Port<'_>) -> bool) -> &mut Self {
        self.define_lending(move |port| {
            is_meant(port).then_some(|_: &mut Context<'_, H>, call: &mut LentCall<'_, '_>| {
                call.give_nothing()
            })
        })
    }

    /// Shows `observer` every action and probe, just before the game's own function gets it.
    pub fn observe(&mut self, observer: impl Fn(&mut H, Call<'_>) + 'static) -> &mut Self {
        self.observer = Some(Rc::new(observer));
        self
    }

    /// Binds the unit's imports and runs its start-up code. `seed` decides its random numbers.
    pub fn start(&self, unit: &Unit, host: &mut H, seed: u64) -> Result<Game<H>, LinkError> {
        let mut game = self.link(unit, State::new(unit.module(), &unit.limits(), seed))?;
        game.with(host).set_up(unit.stored().init);
        Ok(game)
    }

    pub(crate) fn link(&self, unit: &Unit, state: State) -> Result<Game<H>, LinkError> {
        let (module, mut problems) = (unit.module(), Vec::new());
        if unit.dialect() != self.interface.dialect {
            let problem = LinkProblem::OtherDialect(unit.dialect().into_owned());
            return Err(LinkError { problems: alloc::vec![problem] });
        }
        let libraries = support::libraries(unit);
        let mut imports = Vec::new();
        for (index, import) in module.tables().imports.iter().enumerate() {
            match self.bind(unit, import, &libraries) {
                Ok(bound) => imports.push(self.observed(unit, index, bound)),
                Err(problem) => problems.push(problem(module.show_port(import))),
            }
        }

        let mut check = |spec: &Spec, port: &stored::Port| {
            let is_named = spec.names(module, port);
            if is_named && !spec.fits(port) {
                problems.push(LinkProblem::Mistyped(module.show_port(port)));
            }
            is_named
        };
        let exports = self.interface.exports.iter().map(|spec| {
            let found = module.tables().exports.iter().find(|it| check(spec, &it.port));
            found.map(|export| export.function)
        });
        let exports = exports.collect();
        for table in &module.tables().data {
            self.interface.tables.iter().any(|spec| check(spec, &table.port));
        }

        if !problems.is_empty() {
            return Err(LinkError { problems });
        }
        let (dialect, literals) = (self.interface.dialect, Literals::of(module));
        let linked = Linked {
            unit: unit.clone(),
            literals,
            dialect,
            imports,
            exports,
            spare: <_>::default(),
        };
        Ok(Game { vm: Vm::new(unit.limits(), state), linked })
    }

    fn bind(
        &self,
        unit: &Unit,
        import: &stored::Port,
        libraries: &Functions<H>,
    ) -> Result<Binding<H>, fn(String) -> LinkProblem> {
        let port = Port::for_host(unit, import);
        if import.kind == stored::PortKind::Probe && import.result.is_none() {
            return Ok(binding(|_, _| Ok(())));
        }
        let name = unit.module().text(import.name);
        let library = libraries.get(name).filter(|_| port.is_none());
        // Only this crate can name a library's function, and so put another in its place.
        let own = self.functions.get(name).filter(|_| port.is_some() || library.is_some());
        match (own.or(library), port) {
            (Some((spec, binder)), _) if spec.fits(import) => Ok(binder()),
            (Some(_), _) => Err(LinkProblem::Mistyped),
            (None, None) => Err(LinkProblem::MissingLibrary),
            (None, Some(port)) => {
                self.resolvers.iter().find_map(|resolve| resolve(port)).ok_or(LinkProblem::Missing)
            }
        }
    }

    fn observed(&self, unit: &Unit, index: usize, bound: Binding<H>) -> Binding<H> {
        let port = Port::for_host(unit, &unit.module().tables().imports[index]);
        let port = port.filter(|port| port.kind() != PortKind::Query);
        let Some((observer, port)) = self.observer.clone().zip(port) else { return bound };
        let params: Vec<_> = port.params().map(|param| param.ty).collect();
        binding(move |cx, site| {
            cx.with_arguments(site, &params, |cx, args| {
                let unit = cx.unit();
                if let Some(port) = Port::for_host(unit, &unit.module().tables().imports[index]) {
                    observer(cx.host, Call { port, args, place: cx.vm.place(unit.module()) });
                }
            });
            bound(cx.host, cx.vm, cx.linked, site);
            Ok(())
        })
    }
}

/// Everything that keeps a unit from starting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkError {
    /// At least one.
    pub problems: Vec<LinkProblem>,
}

/// One thing that keeps a unit from starting. Most hold the port as the program declares it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkProblem {
    /// The game does not define an import.
    #[error("the game does not define {0}")]
    Missing(String),
    /// The game or the runtime knows a port by other types.
    #[error("the program's {0} has other types here")]
    Mistyped(String),
    /// The runtime was built without the feature that provides an import.
    #[error("this runtime was built without {0}")]
    MissingLibrary(String),
    /// The unit is in this dialect, and the linker is for another.
    #[error("the unit is in another dialect, {0:?}")]
    OtherDialect(String),
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the unit cannot start:")?;
        self.problems.iter().try_for_each(|problem| write!(f, "\n  {problem}"))
    }
}

impl core::error::Error for LinkError {}
