# misspelt a column in brackets
iris[, c("Sepal.Length", "Petal.Lenght")]
