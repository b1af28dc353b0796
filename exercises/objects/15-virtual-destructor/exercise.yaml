title: A virtual destructor
listing: label.s
support: [widgets.s]
declare: |
  struct Widget { long id; virtual ~Widget(); };
  struct Label : Widget { char *text; ~Label(); };
  void dismiss(Widget *widget);
  Widget *make_widget(void);
  Widget *make_panel(void);
  Label *make_label(size_t length);
  void destroy_in_place(Widget *widget);
cases:
  - name: dismisses a plain widget
    call: make_widget
    hint: Call the deleting destructor, D0, that the object's own vtable names.
    expect: {returns: $widget}
    then:
      - call: dismiss
        args: {widget: $widget}
        expect:
          calls:
            - _ZN6WidgetD0Ev($widget)
          heap: {live: []}

  - name: dismisses a label, with its text
    points: 2
    call: make_label
    args: {length: 12}
    expect:
      calls: ["operator new[](12) -> $text"]
      returns: $label
    then:
      - call: dismiss
        args: {widget: $label}
        expect:
          calls:
            - operator delete[]($text)
            - Widget::~Widget($label)
            - operator delete($label, 24)

  - name: the complete destructor leaves the label's memory
    call: make_label
    args: {length: 5}
    expect:
      calls: ["operator new[](5) -> $text"]
      returns: $label
    then:
      - call: destroy_in_place
        args: {widget: $label}
        expect:
          calls:
            - operator delete[]($text)
            - Widget::~Widget($label)
          heap:
            live: [{at: $label}]

  - name: does nothing with null
    needs: dismisses a plain widget
    call: dismiss
    args: {widget: null}
    expect:
      heap: {frees: 0}

  - name: dismisses a class that it has never heard of
    hidden: true
    call: make_panel
    expect: {returns: $panel}
    then:
      - call: dismiss
        args: {widget: $panel}
        expect:
          calls:
            - _ZN5PanelD0Ev($panel)
          heap: {live: []}
