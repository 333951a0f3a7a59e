executable('train_othello', 'train_othello.c', include_directories: private_includes)
