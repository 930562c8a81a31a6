# called a package's function without it
leveneTest(weight ~ group, data = PlantGrowth)
