# numbers typed in quotes
cost <- c("12", "15", "9")
sum(cost)
