# compared with a level that does not exist
control <- PlantGrowth$weight[PlantGrowth$group == "control"]
mean(control)
