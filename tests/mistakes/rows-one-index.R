# wanted the rows that meet a condition and gave only one index
heavy <- mtcars[mtcars$wt > 3.5]
nrow(heavy)
