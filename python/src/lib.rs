//! The native part of the Python package: a door on `upstar::api`. Reports cross as JSON, and the
//! Python modules beside this give them their types.

mod calls;
mod games;
mod position;
mod record;
mod rules;
mod value;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::calls::{
        calc, command, forget, functions, game_graph, loopy_value, misere_form, optimal,
        ranked_options, report, rulesets, sequence, solve, split, survey, thermographs, value,
        verify,
    };
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::record::Record;
    #[pymodule_export]
    use super::value::Value;
    #[pymodule_export]
    use super::work::Limits;
}
