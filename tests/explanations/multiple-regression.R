explain(lm(body_mass ~ flipper_len + species, penguins))
explain(lm(mpg ~ wt * hp + I(wt^2), mtcars))
