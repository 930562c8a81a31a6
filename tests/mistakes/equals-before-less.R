# wrote =< for <=
rolls <- sample(1:6, 20, replace = TRUE)
sum(rolls =< 2)
