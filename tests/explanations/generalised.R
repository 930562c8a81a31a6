explain(glm(am ~ wt, binomial, mtcars))
explain(glm(breaks ~ wool, poisson, warpbreaks))
