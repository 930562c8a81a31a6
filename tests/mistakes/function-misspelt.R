# wanted the regression table and misspelt the function
fit <- lm(dist ~ speed, data = cars)
summry(fit)
