title: Eastside
setting: A present-day neighbourhood in Chicago.
