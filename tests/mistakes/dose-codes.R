# turned a factor of doses into its codes
dose <- factor(ToothGrowth$dose)
mean(as.numeric(dose))
