# meant a ratio as the predictor
lm(mpg ~ hp / wt, data = mtcars)
