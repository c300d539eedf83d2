name: Hilda
