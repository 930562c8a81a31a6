# called a function with square brackets
marks <- c(55, 62, 71)
mean[marks]
