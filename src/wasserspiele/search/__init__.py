"""What the engines of all games share: compiling, random numbers, budgets, and networks' weights and training."""
