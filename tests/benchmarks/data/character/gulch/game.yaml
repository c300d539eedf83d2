title: Dry Gulch
