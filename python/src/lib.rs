//! The native part of the Python package, which is a front end to `upstar::api`. Reports are passed
//! to Python as JSON, and the package's Python modules turn them into typed objects.

mod calls;
mod compare;
mod declarations;
mod explain;
mod extended;
mod figures;
mod games;
mod position;
mod python_game;
mod quotients;
mod record;
mod registry;
mod rule_files;
mod rules;
mod sequences;
mod session;
mod tournament;
mod turns;
mod value;
mod watch;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::calls::{
        calc, check_condition, choose, command, functions, game_graph, loopy_value, misere_form,
        move_results, options, outcome, rulesets, sift, smallest, solve, split, survey,
        thermographs, value, verify, version, winning_options, write_file,
    };
    #[pymodule_export]
    use super::compare::compare;
    #[pymodule_export]
    use super::explain::explain;
    #[pymodule_export]
    use super::extended::Extended;
    #[pymodule_export]
    use super::figures::{marked_board, survey_table, tree};
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::quotients::{heap_quotient, quotient};
    #[pymodule_export]
    use super::record::Record;
    #[pymodule_export]
    use super::rule_files::{Rules, rule_file, rules};
    #[pymodule_export]
    use super::sequences::{family, sequence};
    #[pymodule_export]
    use super::session::{Remembered, forget};
    #[pymodule_export]
    use super::tournament::{amazons_tournament, focus_tournament};
    #[pymodule_export]
    use super::turns::{advise, assess, read_move};
    #[pymodule_export]
    use super::value::Value;
    #[pymodule_export]
    use super::work::Limits;
}
