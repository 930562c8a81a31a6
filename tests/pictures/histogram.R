hist(precip, labels = TRUE)
