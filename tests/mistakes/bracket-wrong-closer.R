# closed a square bracket with a round one
mean(faithful$waiting[faithful$eruptions > 3)
