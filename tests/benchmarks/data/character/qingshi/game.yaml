title: 青石镇
language: zh
