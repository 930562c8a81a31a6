explain(aov(len ~ supp + factor(dose), ToothGrowth))
