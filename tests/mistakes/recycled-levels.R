# compared a factor with two levels at once
two <- PlantGrowth[PlantGrowth$group == c("ctrl", "trt2"), ]
nrow(two)
