"""How text looks: styled lines, signs, names and themes."""
