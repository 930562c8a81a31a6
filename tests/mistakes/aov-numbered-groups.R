# wanted to compare three groups coded as numbers and got a slope with one degree of freedom
fit <- aov(mpg ~ cyl, data = mtcars)
summary(fit)
