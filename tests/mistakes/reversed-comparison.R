# wrote => for at least
tall <- trees[trees$Height => 80, ]
