not read, because of `dialect`
