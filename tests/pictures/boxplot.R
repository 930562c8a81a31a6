boxplot(len ~ dose, ToothGrowth, col = 2:4, horizontal = TRUE, las = 1)
