//! The precedence table, shared by the parser and the deparser.

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Help,
    Equals,
    LeftAssign,
    RightAssign,
    Tilde,
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Special,
    Range,
    Sign,
    Power,
    Postfix,
}

use Precedence::*;

impl Precedence {
    pub fn of_infix(operator: &str) -> Option<Precedence> {
        Some(match operator {
            "?" => Help,
            "=" => Equals,
            "<-" | "<<-" | ":=" => LeftAssign,
            "->" | "->>" => RightAssign,
            "~" => Tilde,
            "|" | "||" => Or,
            "&" | "&&" => And,
            "==" | "!=" | "<" | ">" | "<=" | ">=" => Compare,
            "+" | "-" => Sum,
            "*" | "/" => Product,
            "|>" => Special,
            ":" => Range,
            "^" | "**" => Power,
            _ if operator.len() >= 2 && operator.starts_with('%') && operator.ends_with('%') => Special,
            _ => return None,
        })
    }

    pub fn of_prefix(operator: &str) -> Option<Precedence> {
        match operator {
            "?" => Some(Help),
            "~" => Some(Tilde),
            "!" => Some(Not),
            "+" | "-" => Some(Sign),
            _ => None,
        }
    }

    /// `2^3^2` is `2^(3^2)`, and `a <- b <- 1` is `a <- (b <- 1)`.
    pub fn groups_to_the_right(self) -> bool {
        matches!(self, Equals | LeftAssign | Power)
    }

    /// Whether an operator of this precedence takes the operand that follows one of `earlier`.
    pub fn outbinds(self, earlier: Precedence) -> bool {
        self > earlier || (self == earlier && self.groups_to_the_right())
    }
}
