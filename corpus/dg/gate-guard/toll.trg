    #200
    tollkeeper hails~
    g 100
    ~
    if (%direction% == north)
      wait 1
      emote lowers her pike across the road.
      wait 1
      say The toll is 10 coins, however many you are.
    end~
    #201
    tollkeeper is paid~
    m 10
    ~
    wait 1
    unlock gate
    open gate
    wait 10
    close gate
    lock gate~
    #202
    tollkeeper is underpaid~
    m 1
    ~
    wait 1
    say That will not do.
    give %amount% coins %actor%~
    #203
    tollkeeper sees someone through~
    e 0
    leaves south.~
    wait 1
    close gate
    lock gate~
    #204
    tollkeeper hears the gate~
    e 0
    is opened from the other side~
    wait 5
    close gate
    lock gate~
    #99999
    $~
