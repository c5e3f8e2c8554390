print(r"Let $A$ be invertible, with an eigenvalue $\lambda$.")
print(r"Prove that $\lambda \neq 0$, and that $1/\lambda$ is an eigenvalue of $A^{-1}$.")
input()  # textarea
