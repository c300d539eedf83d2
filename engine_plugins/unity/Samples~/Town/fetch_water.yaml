# Copy this file into TownsfolkGame/flows/. The NPC leads the player to the thing `well`, and draws water there.
states:
  offering:
    say: Thirsty? I can take you to the well.
    on:
      - {means: yes, option: Lead the way., to: setting_off}
      - {means: no, option: Not now., to: parting}

  setting_off:
    call: walk_to
    arguments: {target: well}
    on:
      - {outcome: ok, say: Follow me!, to: walking}
      - {outcome: [failed, unknown], to: stuck}

  walking:
    on:
      - {event: body.walk_to.done, to: drawing}
      - {event: body.walk_to.failed, to: stuck}
      - {timeout: 60, to: stuck}

  drawing:
    call: interact
    arguments: {target: well, interaction: draw}
    on:
      - {outcome: ok, to: arrived}
      - {outcome: [failed, unknown], to: stuck}

  arrived: {say: Here it is. Have a drink., publish: town.well.shown, end: true}
  stuck: {say: I cannot get there just now., end: true}
  parting: {say: Another time., end: true}
