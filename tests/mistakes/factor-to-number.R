# wanted the numbers a factor shows and got its level codes
dose <- factor(c(10, 50, 20, 50, 10))
mean(as.numeric(dose))
