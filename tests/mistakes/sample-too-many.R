# tossed a coin without replacement
sample(c("H", "T"), 50)
