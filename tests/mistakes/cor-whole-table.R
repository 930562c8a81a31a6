# asked for a correlation matrix of a data frame that has one non-numeric column
round(cor(iris), 2)
