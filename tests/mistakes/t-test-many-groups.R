# ran a two-sample t test on a grouping variable with three groups
t.test(weight ~ group, data = PlantGrowth)
