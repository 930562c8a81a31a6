# wrote a data set in lower case
summary(toothgrowth)
