<!-- trigc: allow-file engine-ignores-attribute since trigc honours what the game skips -->
<Spawn x="0" y="0" angle="0"/>
<Zone name="shop">
  <ShapeCircle radius="20"><Point x="100" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <Target>
        <Effect effect="point" score="5" description="Toll"/>
        <Effect effect="brakerecharge"/>
        <Effect effect="rubberrecharge"/>
        <Effect effect="acceleration" value="2.5" count="1"/>
        <Effect effect="setting" settingName="CYCLE_SPEED" settingValue="30"/>
      </Target>
    </User></EffectGroup>
  </Enter>
</Zone>
<Zone name="altar">
  <ShapeCircle radius="20"><Point x="200" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <Target target="allDead"><Effect effect="spawnplayer"/></Target>
    </User></EffectGroup>
  </Enter>
</Zone>
<Zone name="pit">
  <ShapeCircle radius="20"><Point x="300" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <Target><Effect effect="death"/></Target>
    </User></EffectGroup>
  </Enter>
</Zone>
<Zone name="goal">
  <ShapeCircle radius="20"><Point x="400" y="0"/></ShapeCircle>
  <Enter>
    <EffectGroup><User>
      <Target><Effect effect="win"/></Target>
    </User></EffectGroup>
  </Enter>
</Zone>
