# used a column of a data frame as if it were a variable of its own
head(mtcars)
mean(mpg)
