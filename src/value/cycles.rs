//! Freeing reference cycles, every one of which passes through an environment.
//!
//! Most are a frame and the closures or default arguments in its own slots, and are broken as the
//! call returns. The rest are found by trial deletion (Bacon and Rajan, 2001): whatever has no
//! references but those from other unreachable values is garbage.

use super::{Env, Value, WeakEnv};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The least debt that is worth a collection.
const SMALLEST_BUDGET: usize = 20_000;
/// How many elements of a vector weigh as much as one value to be visited.
const ELEMENTS_PER_VISIT: usize = 64;

#[derive(Default)]
pub struct Collector {
    suspects: Vec<WeakEnv>,
    /// Roughly how much memory the new suspects hold.
    debt: usize,
    /// The size of what survived the last collection, so that collecting takes amortised linear time.
    survivors: usize,
}

impl Collector {
    /// Takes the frame of a call that has returned.
    #[inline]
    pub fn release(&mut self, frame: Env) {
        if frame.reference_count() > 1 {
            self.release_shared(frame);
        }
    }

    fn release_shared(&mut self, frame: Env) {
        let own_references = frame.bindings().slots.iter().filter(|value| only_points_back(value, &frame)).count();
        if frame.reference_count() == own_references + 1 { clear(&frame) } else { self.suspect(&frame) }
    }

    /// Watches an environment that may come to be part of a cycle.
    pub fn suspect(&mut self, env: &Env) {
        self.debt += 4 + env.bindings().slots.iter().map(|value| weight(value, 2)).sum::<usize>();
        self.suspects.push(env.downgrade());
        if self.debt > SMALLEST_BUDGET.max(self.survivors) {
            self.collect();
        }
    }

    pub fn collect(&mut self) {
        let mut graph = Graph::default();
        for env in self.suspects.iter().filter_map(WeakEnv::upgrade) {
            graph.add(&Value::Env(env));
        }
        graph.explore();
        let is_live = graph.reachable_from_outside();
        for (node, _) in graph.nodes.iter().zip(&is_live).filter(|(_, is_live)| !**is_live) {
            if let Value::Env(env) = &node.value {
                clear(env);
            }
        }
        drop(graph);
        self.suspects.retain(|env| env.upgrade().is_some());
        self.survivors = 2 * is_live.iter().filter(|&&is_live| is_live).count();
        self.debt = 0;
    }
}

fn only_points_back(value: &Value, frame: &Env) -> bool {
    match value {
        Value::Closure(closure) => Rc::strong_count(closure) == 1 && closure.env == *frame,
        Value::Promise(promise) => Rc::strong_count(promise) == 1 && promise.env().as_ref() == Some(frame),
        _ => false,
    }
}

fn clear(env: &Env) {
    let slots = std::mem::take(&mut env.bindings_mut().slots);
    drop(slots);
}

/// The memory that only this value holds, looking `depth` lists down.
fn weight(value: &Value, depth: usize) -> usize {
    match value {
        Value::Vector(vector) if Rc::strong_count(vector) == 1 => {
            let items = if depth > 0 && value.is_list() { value.slice().unwrap_or_default() } else { &[] };
            value.len() / ELEMENTS_PER_VISIT + items.iter().map(|item| weight(item, depth - 1)).sum::<usize>()
        }
        Value::Promise(promise) if Rc::strong_count(promise) == 1 => {
            promise.value().map_or(0, |value| weight(value, depth))
        }
        _ => 0,
    }
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    by_address: FxHashMap<usize, usize>,
    edges: Vec<usize>,
}

struct Node {
    value: Value,
    references_from_graph: usize,
    edges: std::ops::Range<usize>,
}

impl Graph {
    fn add(&mut self, value: &Value) -> Option<usize> {
        let (address, _) = identity(value)?;
        Some(*self.by_address.entry(address).or_insert_with(|| {
            self.nodes.push(Node { value: value.clone(), references_from_graph: 0, edges: 0..0 });
            self.nodes.len() - 1
        }))
    }

    fn explore(&mut self) {
        let mut next = 0;
        while let Some(value) = self.nodes.get(next).map(|node| node.value.clone()) {
            let first_edge = self.edges.len();
            for_each_child(&value, &mut |child| {
                if let Some(target) = self.add(child) {
                    self.nodes[target].references_from_graph += 1;
                    self.edges.push(target);
                }
            });
            self.nodes[next].edges = first_edge..self.edges.len();
            next += 1;
        }
    }

    fn reachable_from_outside(&self) -> Vec<bool> {
        // The graph holds one reference to each node itself.
        let is_held =
            |node: &Node| identity(&node.value).is_some_and(|(_, count)| count > node.references_from_graph + 1);
        let mut pending: Vec<usize> = (0..self.nodes.len()).filter(|&i| is_held(&self.nodes[i])).collect();
        let mut is_live = vec![false; self.nodes.len()];
        while let Some(i) = pending.pop() {
            if !std::mem::replace(&mut is_live[i], true) {
                pending.extend(&self.edges[self.nodes[i].edges.clone()]);
            }
        }
        is_live
    }
}

/// The address and reference count of a value that could lead back to a frame.
fn identity(value: &Value) -> Option<(usize, usize)> {
    fn of<T>(shared: &Rc<T>) -> Option<(usize, usize)> {
        Some((Rc::as_ptr(shared).addr(), Rc::strong_count(shared)))
    }
    match value {
        Value::Env(env) if env.title().is_none() => Some((env.address(), env.reference_count())),
        Value::Vector(vector) if value.is_list() || !vector.attributes.is_empty() => of(vector),
        Value::Call(call) => of(call),
        Value::Closure(closure) => of(closure),
        Value::Promise(promise) => of(promise),
        Value::Dots(dots) => of(dots),
        _ => None,
    }
}

/// Missing a reference here only keeps garbage; reporting one twice would free what is in use.
fn for_each_child(value: &Value, visit: &mut dyn FnMut(&Value)) {
    value.attrs().for_each(|(_, attribute)| visit(attribute));
    match value {
        Value::Env(env) => {
            env.bindings().slots.iter().for_each(&mut *visit);
            visit(&env.parent().into());
        }
        Value::Closure(closure) => visit(&closure.env.clone().into()),
        Value::Promise(promise) => visit(promise.value().unwrap_or(&promise.env().into())),
        Value::Dots(args) => args.iter().for_each(|arg| visit(&arg.value)),
        Value::Call(call) => call.args.iter().for_each(|arg| visit(&arg.value)),
        Value::Vector(_) if value.is_list() => value.items().iter().for_each(visit),
        _ => {}
    }
}
