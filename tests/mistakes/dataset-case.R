# wrote a data set in lower case
boxplot(len ~ supp, data = toothgrowth)
