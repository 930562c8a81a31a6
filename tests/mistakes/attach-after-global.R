# attached a data frame while an older variable has the name of one of its columns
weight <- c(61, 74, 68)
attach(women)
mean(weight)
