title: 滨海
language: zh
setting: 当代的海边城市滨海市。
