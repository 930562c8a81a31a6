# typed a column name in lower case, so the column is NULL and the mean NA
mean(iris$sepal.length)
