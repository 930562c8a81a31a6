# took the mean of a whole data frame
mean(women)
