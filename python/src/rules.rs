//! Rulesets written in Python.
//!
//! Each position is numbered once, so that the engine hashes and compares numbers, and what a rule
//! gave is kept, so that no rule is asked twice.

use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use upstar::api::FallibleRuleset;
use upstar::{Error, Limit, Player};

pyo3::import_exception!(upstar._errors, LoopError);

type Id = u32;

/// What a position is taken to cost, with its Python object, whose true size is not known.
const POSITION_BYTES: usize = 500;

/// What all the positions of one class have in common.
struct Class {
    /// The number of each position. Classes are kept apart, as their `__eq__` may not tell them apart.
    ids: Py<PyDict>,
    class: Py<PyAny>,
    traits: Traits,
}

#[derive(Clone, Copy)]
struct Traits {
    splits: bool,
    has_normal_form: bool,
    is_impartial: bool,
    is_loopy: bool,
}

struct Node {
    object: Py<PyAny>,
    traits: Traits,
    options: [Option<Box<[Id]>>; 2],
    parts: Option<Box<[Id]>>,
    normal: Option<(Id, bool)>,
}

/// No Python code runs while this is locked.
#[derive(Default)]
pub struct Known {
    classes: Vec<Class>,
    nodes: Vec<Node>,
    bytes: usize,
    pub most_bytes: usize,
    /// The positions that the present call began with, and how often it has asked for options.
    pub roots: Vec<Id>,
    pub calls: usize,
    /// The first exception of a rule, which is raised again once the search has unwound.
    pub raised: Option<PyErr>,
}

pub struct Registry {
    known: Mutex<Known>,
    players: [Py<PyAny>; 2],
}

/// A position of a ruleset written in Python.
#[derive(Clone)]
pub struct Written {
    registry: Arc<Registry>,
    id: Id,
}

impl Registry {
    pub fn new(py: Python<'_>) -> PyResult<Arc<Registry>> {
        let players = py.import("upstar._rules")?.getattr("Player")?;
        let players = [players.getattr("LEFT")?.unbind(), players.getattr("RIGHT")?.unbind()];
        Ok(Arc::new(Registry { known: Mutex::default(), players }))
    }

    pub fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn root(self: &Arc<Self>, object: &Bound<'_, PyAny>) -> PyResult<Written> {
        let id = self.number(object)?;
        self.known().roots.push(id);
        Ok(Written { registry: Arc::clone(self), id })
    }

    fn class<'py>(&self, object: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyDict>, Traits)> {
        let (py, class) = (object.py(), object.get_type());
        if let Some(known) = self.known().classes.iter().find(|known| class.is(&known.class)) {
            return Ok((known.ids.bind(py).clone(), known.traits));
        } else if !class.hasattr("options")? {
            let cause = format!("{} is no position: it has no method `options`", object.repr()?);
            return Err(PyTypeError::new_err(cause));
        }
        let base = py.import("upstar._rules")?.getattr("Ruleset")?;
        let defines = |name: &str| {
            let usual = base.getattr(name)?;
            Ok::<bool, PyErr>(class.getattr_opt(name)?.is_some_and(|own| !own.is(&usual)))
        };
        let says = |name: &str| {
            object
                .getattr_opt(name)?
                .map_or(Ok(false), |flag| flag.extract::<bool>().or(Ok::<_, PyErr>(false)))
        };
        let traits = Traits {
            splits: defines("split")?,
            has_normal_form: defines("normal_form")?,
            is_impartial: says("impartial")?,
            is_loopy: says("loopy")?,
        };
        let ids = PyDict::new(py);
        self.known().classes.push(Class {
            ids: ids.clone().unbind(),
            class: class.into_any().unbind(),
            traits,
        });
        Ok((ids, traits))
    }

    fn number(&self, object: &Bound<'_, PyAny>) -> PyResult<Id> {
        let (ids, traits) = self.class(object)?;
        let next = self.known().nodes.len() as Id;
        // One call both looks up and adds, so a position is hashed once.
        let id = ids.call_method1(intern!(object.py(), "setdefault"), (object, next))?.extract()?;
        if id == next {
            let (options, parts, normal) = Default::default();
            let mut known = self.known();
            known.nodes.push(Node {
                object: object.clone().unbind(),
                traits,
                options,
                parts,
                normal,
            });
            known.bytes += POSITION_BYTES;
        }
        Ok(id)
    }

    fn numbers(&self, objects: &Bound<'_, PyAny>) -> PyResult<Box<[Id]>> {
        let mut ids = Vec::new();
        for object in objects.try_iter()? {
            ids.push(self.number(&object?)?);
            // A generator may never end.
            let mut known = self.known();
            known.bytes += size_of::<Id>();
            if known.bytes > known.most_bytes {
                break;
            }
        }
        Ok(ids.into())
    }
}

impl Known {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The positions in normal form that `id` splits into, as far as the rules have been asked.
    fn pieces(&self, id: Id) -> Vec<Id> {
        let parts = self.nodes[id as usize].parts.as_deref().unwrap_or(std::slice::from_ref(&id));
        parts
            .iter()
            .map(|&part| self.nodes[part as usize].normal.map_or(part, |normal| normal.0))
            .collect()
    }

    /// A run of moves from one of the roots that ends where it began.
    fn cycle(&self) -> Option<Vec<Id>> {
        let mut is_on_path: HashMap<Id, bool> = HashMap::new();
        let mut open =
            vec![self.roots.iter().flat_map(|&root| self.pieces(root)).collect::<Vec<Id>>()];
        let mut path = Vec::new();
        while let Some(siblings) = open.last_mut() {
            let Some(id) = siblings.pop() else {
                open.pop();
                is_on_path.extend(path.pop().map(|done| (done, false)));
                continue;
            };
            let node = &self.nodes[id as usize];
            match is_on_path.get(&id) {
                Some(true) => {
                    return Some(
                        path.into_iter().skip_while(|&other| other != id).chain([id]).collect(),
                    );
                }
                None if !node.traits.is_loopy => {
                    is_on_path.insert(id, true);
                    path.push(id);
                    open.push(
                        node.options
                            .iter()
                            .flatten()
                            .flatten()
                            .flat_map(|&id| self.pieces(id))
                            .collect(),
                    );
                }
                _ => {}
            }
        }
        None
    }
}

impl Registry {
    /// The error that shows a loop, if play has come to one.
    pub fn looping(&self, py: Python<'_>) -> Option<PyErr> {
        let known = self.known();
        let cycle =
            known.cycle()?.into_iter().map(|id| known.nodes[id as usize].object.clone_ref(py));
        Some(LoopError::new_err((cycle.collect::<Vec<_>>(),)))
    }
}

impl Written {
    pub fn object<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.node(|node| node.object.bind(py).clone())
    }

    fn node<T>(&self, access: impl FnOnce(&mut Node) -> T) -> T {
        access(&mut self.registry.known().nodes[self.id as usize])
    }

    fn with(&self, id: Id) -> Written {
        Written { registry: Arc::clone(&self.registry), id }
    }

    fn all(&self, ids: &[Id]) -> Vec<Written> {
        ids.iter().map(|&id| self.with(id)).collect()
    }

    fn ask<T>(&self, rule: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Result<T, Error> {
        let failed = || Error::Rule("a rule raised an exception".into());
        if self.registry.known().raised.is_some() {
            return Err(failed());
        }
        let result = Python::attach(|py| rule(&self.object(py)));
        let mut known = self.registry.known();
        match result {
            Err(raised) => {
                known.raised = Some(raised);
                Err(failed())
            }
            Ok(_) if known.bytes > known.most_bytes => Err(Limit::Memory.into()),
            Ok(answer) => Ok(answer),
        }
    }
}

impl FallibleRuleset for Written {
    fn options(&self, player: Player) -> Result<Vec<Written>, Error> {
        let mut known = self.registry.known();
        known.calls += 1;
        // The search takes a loop for a deep game. Looking for one costs less than the calls between.
        let is_due = known.calls.is_power_of_two() && known.calls >= 256;
        drop(known);
        if is_due {
            self.ask(|object| self.registry.looping(object.py()).map_or(Ok(()), Err))?;
        }
        let (side, listed) = self.node(|node| {
            let side = if node.traits.is_impartial { 0 } else { player as usize };
            (side, node.options[side].as_deref().map(|ids| self.all(ids)))
        });
        if let Some(options) = listed {
            return Ok(options);
        }
        let ids = self.ask(|object| {
            let player = &self.registry.players[side];
            self.registry.numbers(&object.call_method1(intern!(object.py(), "options"), (player,))?)
        })?;
        Ok(self.node(|node| self.all(node.options[side].insert(ids))))
    }

    fn split(&self) -> Result<Vec<Written>, Error> {
        let listed = self.node(|node| match node.traits.splits {
            true => node.parts.as_deref().map(|ids| self.all(ids)),
            false => Some(vec![self.clone()]),
        });
        if let Some(parts) = listed {
            return Ok(parts);
        }
        let ids = self.ask(|object| {
            self.registry.numbers(&object.call_method0(intern!(object.py(), "split"))?)
        })?;
        Ok(self.node(|node| self.all(node.parts.insert(ids))))
    }

    fn normal_form(&self) -> Result<(Written, bool), Error> {
        let known = self.node(|node| {
            if node.traits.has_normal_form { node.normal } else { Some((self.id, false)) }
        });
        let (id, negated) = known.map(Ok).unwrap_or_else(|| {
            let normal = self.ask(|object| {
                let given = object.call_method0(intern!(object.py(), "normal_form"))?;
                let (normal, negated) = if given.is_exact_instance_of::<PyTuple>() {
                    given.extract()?
                } else {
                    (given, false)
                };
                Ok((self.registry.number(&normal)?, negated))
            })?;
            Ok::<_, Error>(self.node(|node| *node.normal.insert(normal)))
        })?;
        Ok((self.with(id), negated))
    }

    fn is_impartial(&self) -> bool {
        self.node(|node| node.traits.is_impartial)
    }

    fn is_loopy(&self) -> bool {
        self.node(|node| node.traits.is_loopy)
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Written) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.registry, &other.registry)
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ask(|object| Ok(object.str()?.to_string())).unwrap_or_default())
    }
}
