LOOKS = ("pink", "gold", "tan", "silver")
