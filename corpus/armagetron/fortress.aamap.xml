<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE Resource SYSTEM "AATeam/map-0.2.8.0_rc4.dtd">
<Resource type="aamap" name="fortress" version="1" author="trigc" category="examples">
  <Map version="2">
    <Settings><Setting name="TEAMS_MAX" value="2"/></Settings>
    <World>
      <Field>
        <Axes number="4"/>
        <Spawn x="250" y="100" angle="90"/>
        <Spawn x="250" y="400" angle="270"/>
        <Wall>
          <Point x="0" y="0"/><Point x="500" y="0"/><Point x="500" y="500"/>
          <Point x="0" y="500"/><Point x="0" y="0"/>
        </Wall>
        <Zone effect="fortress"><ShapeCircle radius="40"><Point x="250" y="50"/></ShapeCircle></Zone>
        <Zone effect="fortress"><ShapeCircle radius="40"><Point x="250" y="450"/></ShapeCircle></Zone>
        <Zone effect="fortress">
          <ShapeCircle radius="10" growth="-1"><Point x="50" y="450"/></ShapeCircle>
        </Zone>
      </Field>
    </World>
  </Map>
</Resource>
