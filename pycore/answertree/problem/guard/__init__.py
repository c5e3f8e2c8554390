def guarded_builtins(running):
    return {}


def guard_sympy():
    pass


def guard_ast_parser(module):
    pass
