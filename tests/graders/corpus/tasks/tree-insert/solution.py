def insert(tree, key):
    if tree is None:
        return Node(key)  # noqa: F821 (the set-up defines it)
    if key < tree.key:
        tree.left = insert(tree.left, key)
    elif key > tree.key:
        tree.right = insert(tree.right, key)
    return tree
