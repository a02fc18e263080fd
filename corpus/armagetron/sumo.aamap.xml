<Resource name="sumo" version="1" author="trigc" category="examples">
  <Map version="2">
    <Settings><Setting name="FORTRESS_MAX_PER_TEAM" value="1"/></Settings>
    <World>
      <Field>
        <Spawn x="-30" y="0" angle="0"/>
        <Spawn x="40" y="0" angle="180"/>
        <Wall>
          <Point x="-99" y="-99"/><Point x="99" y="-99"/><Point x="99" y="99"/>
          <Point x="-99" y="99"/><Point x="-99" y="-99"/>
        </Wall>
        <Zone effect="fortress"><ShapeCircle radius="5"><Point x="-90" y="0"/></ShapeCircle></Zone>
        <Zone effect="fortress"><ShapeCircle radius="9" growth="-1"><Point x="0" y="0"/></ShapeCircle></Zone>
        <Zone effect="fortress"><ShapeCircle radius="9" growth="-1"><Point x="0" y="0"/></ShapeCircle></Zone>
      </Field>
    </World>
  </Map>
</Resource>
