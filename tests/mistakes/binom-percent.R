# gave dbinom a percentage
dbinom(3, size = 10, prob = 25)
