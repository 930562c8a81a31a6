# misspelt a column name inside a model formula
fit <- lm(Volume ~ Grith, data = trees)
summary(fit)
