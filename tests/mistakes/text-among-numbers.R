# one text entry made the whole vector text
ages <- c(19, 21, "n/a", 20)
sum(ages)
